import Image from "next/image";

export default function Page() {
  return (
    <main style={{ height: 1400, padding: "1200px 40px 0", boxSizing: "border-box" }}>
      <Image src="/photo.png" alt="A red square" width={120} height={120} style={{ display: "block" }} />
    </main>
  );
}
