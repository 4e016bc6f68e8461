design: designs/article
stack: "Vite, React 19, Tailwind 4 with @theme tokens, clsx and @apply classes"
written_from: layers
pictures:
  public/images/logo.png: [64, 64, 80, 70]
  public/images/logo-footer.png: [64, 3878, 46, 70]
  public/images/cover.png: [0, 1102, 2400, 800]
  public/images/panel.png: [128, 2030, 1024, 700]
