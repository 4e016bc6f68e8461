<header>
  <a href="/"><img src="/images/logo.png" alt="Figma" width="32" height="42" /></a>
  <button type="button" aria-label="Open menu">
    <svg width="20" height="20" viewBox="0 0 20 20" fill="none" aria-hidden="true">
      <path d="M2.5 5h15M2.5 10h15M2.5 15h15" stroke="currentColor" stroke-width="2" stroke-linecap="round" />
    </svg>
  </button>
</header>

<style>
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    height: 84px;
    padding: 0 var(--space-6) 0 28px;
    border-bottom: 1px solid var(--color-border);
  }

  button {
    padding: var(--space-2);
    border: 0;
    background: none;
    color: var(--color-text);
    cursor: pointer;
  }
</style>
