design: designs/waitlist-mobile
stack: "Vite, Svelte 5 component styles, CSS custom properties"
written_from: picture
pictures:
  public/images/logo.png: [56, 42, 64, 84]
  public/images/logo-footer.png: [56, 1218, 64, 84]
