import clsx from "clsx";
import Button from "./Button.jsx";

const links = ["Products", "Solutions", "Community", "Resources", "Pricing", "Contact"];

export default function Header({ current }) {
  return (
    <header className="flex flex-col items-start gap-6 border-b border-line bg-white p-6 md:flex-row md:items-center md:p-8">
      <a href="/" className="shrink-0">
        <img src="/images/logo.png" alt="Figma" className="h-[35px] w-10" />
      </a>
      <nav className="flex-1">
        <ul className="flex flex-wrap gap-2 md:justify-end">
          {links.map((label) => (
            <li key={label}>
              <a
                href={`#${label.toLowerCase()}`}
                aria-current={label === current ? "page" : undefined}
                className={clsx("nav-pill", label === current && "bg-surface")}
              >
                {label}
              </a>
            </li>
          ))}
        </ul>
      </nav>
      <div className="flex w-full items-center gap-3 md:w-[178px]">
        <Button variant="neutral" className="flex-1">
          Sign in
        </Button>
        <Button className="flex-1">Register</Button>
      </div>
    </header>
  );
}
