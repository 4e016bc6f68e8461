export default function Question({ title, hint }) {
  return (
    <div className="space-y-3">
      <h2 className="text-2xl font-bold" style={{ maxWidth: 260 }}>
        {title}
      </h2>
      <p className="whitespace-pre-line text-base font-light leading-relaxed tracking-tight text-muted">{hint}</p>
    </div>
  );
}
