<script>
  import Header from './lib/Header.svelte'
  import Hero from './lib/Hero.svelte'
  import Footer from './lib/Footer.svelte'
</script>

<Header />
<main>
  <Hero title="Title" subtitle="Subtitle" />
</main>
<Footer />
