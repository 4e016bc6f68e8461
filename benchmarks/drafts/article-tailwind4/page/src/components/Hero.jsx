export default function Hero({ title, subtitle }) {
  return (
    <section className="flex flex-col items-center bg-surface px-6 py-24 md:px-16 md:py-40">
      <div className="flex flex-col gap-2 bg-surface-raised text-center">
        <h1 className="text-5xl font-bold tracking-tight md:text-hero">{title}</h1>
        <p className="text-2xl text-ink-muted md:text-subtitle">{subtitle}</p>
      </div>
    </section>
  );
}
