import SocialLinks from "./SocialLinks.jsx";

const columns = [
  {
    title: "Use cases",
    links: ["UI design", "UX design", "Wireframing", "Diagramming", "Brainstorming", "Online whiteboard", "Team collaboration"],
  },
  {
    title: "Explore",
    links: ["Design", "Prototyping", "Development features", "Design systems", "Collaboration features", "Design process", "FigJam"],
  },
  {
    title: "Resources",
    links: ["Blog", "Best practices", "Colors", "Color wheel", "Support", "Developers", "Resource library"],
  },
];

export default function Footer() {
  return (
    <footer className="flex flex-col gap-4 border-t border-line bg-surface-dark p-8 md:flex-row md:items-start md:pb-40">
      <div className="flex flex-col items-start gap-6 bg-mint md:w-[262px]">
        <img src="/images/logo-footer.png" alt="Figma" className="h-[35px] w-[23px]" />
        <SocialLinks />
      </div>
      <div className="grid flex-1 gap-8 bg-mint-light md:grid-cols-3 md:gap-4">
        {columns.map((column) => (
          <nav key={column.title} aria-label={column.title} className="flex flex-col gap-3">
            <h2 className="pb-4 leading-snug font-semibold">{column.title}</h2>
            <ul className="space-y-3">
              {column.links.map((label) => (
                <li key={label}>
                  <a href="#" className="footer-link">
                    {label}
                  </a>
                </li>
              ))}
            </ul>
          </nav>
        ))}
      </div>
    </footer>
  );
}
