<script>
  import LinkGroup from './LinkGroup.svelte'
  import SocialLinks from './SocialLinks.svelte'

  const groups = [
    {
      title: 'Use cases',
      links: ['UI design', 'UX design', 'Wireframing', 'Diagramming', 'Brainstorming', 'Online whiteboard', 'Team collaboration'],
    },
    {
      title: 'Explore',
      links: ['Design', 'Prototyping', 'Development features', 'Design systems', 'Collaboration features', 'Design process', 'FigJam'],
    },
    {
      title: 'Resources',
      links: ['Blog', 'Best practices', 'Colors', 'Color wheel', 'Support', 'Developers', 'Resource library'],
    },
  ]
</script>

<footer>
  <div class="brand">
    <img src="/images/logo-footer.png" alt="Figma" width="32" height="42" />
    <SocialLinks />
  </div>
  <nav aria-label="Footer">
    {#each groups as group (group.title)}
      <LinkGroup {...group} />
    {/each}
  </nav>
</footer>

<style>
  footer {
    display: flex;
    flex-direction: column;
    gap: var(--space-16);
    padding: var(--space-8);
    background: var(--color-footer);
  }

  .brand {
    display: flex;
    align-items: center;
    justify-content: space-between;
    height: 36px;
    background: var(--color-mint);
  }

  .brand img {
    margin-left: -4px;
  }

  nav {
    display: flex;
    flex-direction: column;
    gap: var(--space-6);
    background: var(--color-mint-light);
  }
</style>
