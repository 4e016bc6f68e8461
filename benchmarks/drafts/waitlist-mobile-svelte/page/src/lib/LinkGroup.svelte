<script>
  let { title, links } = $props()
</script>

<section>
  <h2>{title}</h2>
  <ul>
    {#each links as link (link)}
      <li><a href="/">{link}</a></li>
    {/each}
  </ul>
</section>

<style>
  h2 {
    margin-bottom: var(--space-3);
    font-size: 16px;
    font-weight: 700;
  }

  ul {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
  }

  a:hover {
    text-decoration: underline;
  }
</style>
