export default function ImagePanel({ images }) {
  return (
    <section className="grid gap-6 bg-surface-dark p-6 md:grid-cols-2 md:gap-12 md:p-16">
      {images.map((src, index) => (
        <img key={index} src={src} alt="" className="h-56 w-full bg-surface-neutral object-cover md:h-[350px]" />
      ))}
    </section>
  );
}
