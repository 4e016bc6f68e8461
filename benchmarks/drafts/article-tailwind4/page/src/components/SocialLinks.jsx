const networks = [
  {
    name: "X",
    icon: <path d="M1.5 2h5.5l15.5 20H17zM21 2l-7.3 8.3M3 22l7.3-8.3" fill="none" stroke="currentColor" strokeWidth="1.5" />,
  },
  {
    name: "Instagram",
    icon: (
      <>
        <rect x="1" y="1" width="22" height="22" rx="6" fill="none" stroke="currentColor" strokeWidth="2" />
        <circle cx="12" cy="12" r="5" fill="none" stroke="currentColor" strokeWidth="2" />
        <circle cx="18.4" cy="5.6" r="1.4" />
      </>
    ),
  },
  {
    name: "YouTube",
    icon: <path fillRule="evenodd" d="M4 3.5h16a4 4 0 0 1 4 4v9a4 4 0 0 1-4 4H4a4 4 0 0 1-4-4v-9a4 4 0 0 1 4-4zm5.5 5v7L16 12z" />,
  },
  {
    name: "LinkedIn",
    icon: (
      <path
        fillRule="evenodd"
        d="M4 0h16a4 4 0 0 1 4 4v16a4 4 0 0 1-4 4H4a4 4 0 0 1-4-4V4a4 4 0 0 1 4-4zm1 9v10h3V9zm1.5-5a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4zM10 9v10h3v-5.5c0-2.5 4-2.5 4 0V19h3v-6.5c0-4.5-5.5-4.5-7-2V9z"
      />
    ),
  },
];

export default function SocialLinks() {
  return (
    <ul className="flex items-center gap-4">
      {networks.map(({ name, icon }) => (
        <li key={name}>
          <a href="#" aria-label={name}>
            <svg viewBox="0 0 24 24" fill="currentColor" className="size-6" aria-hidden="true">
              {icon}
            </svg>
          </a>
        </li>
      ))}
    </ul>
  );
}
