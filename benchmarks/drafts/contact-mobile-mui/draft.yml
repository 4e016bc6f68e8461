design: designs/contact-mobile
stack: "Next.js 16 app router, MUI theme, sx and styled()"
written_from: layers
pictures:
  public/images/logo.png: [48, 44, 80, 78]
  public/images/logo-footer.png: [60, 2148, 54, 78]
