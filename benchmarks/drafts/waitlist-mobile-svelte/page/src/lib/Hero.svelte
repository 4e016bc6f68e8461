<script>
  import SignupForm from './SignupForm.svelte'

  let { title, subtitle } = $props()
</script>

<section class="hero">
  <div class="heading">
    <h1>{title}</h1>
    <p>{subtitle}</p>
  </div>
  <SignupForm />
</section>

<style>
  .hero {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: var(--space-8);
    padding: 160px 18px;
    background: var(--color-surface-alt);
  }

  .heading {
    display: grid;
    gap: var(--space-2);
    line-height: 1.2;
    text-align: center;
  }

  h1 {
    font-size: 48px;
    font-weight: 700;
    letter-spacing: -0.02em;
  }

  p {
    font-size: 32px;
    color: var(--color-text-muted);
  }
</style>
