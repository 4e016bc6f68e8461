import Footer from "./components/Footer.jsx";
import Header from "./components/Header.jsx";
import Hero from "./components/Hero.jsx";
import ImagePanel from "./components/ImagePanel.jsx";

const panels = [
  { id: "first", images: ["/images/panel.png", "/images/panel.png"] },
  { id: "second", images: ["/images/panel.png", "/images/panel.png"] },
];

export default function App() {
  return (
    <>
      <Header current="Products" />
      <main>
        <Hero title="Title" subtitle="Subtitle" />
        <img src="/images/cover.png" alt="" className="h-60 w-full bg-surface-neutral object-cover md:h-100" />
        {panels.map((panel) => (
          <ImagePanel key={panel.id} images={panel.images} />
        ))}
      </main>
      <Footer />
    </>
  );
}
