design: designs/sign-in
stack: "Vite, React 19, TypeScript, Tailwind 4, shadcn-style with cva and cn"
written_from: picture
rulings:
- {node: "1:3602", ruling: "The phone's home indicator is not part of the page."}
fonts: {"HelveticaNeue": Inter}
