<ul class="social">
  <li>
    <a href="#x" aria-label="X">
      <svg viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="1.5">
        <path d="M1.5 1h5l16 22h-5zM22 .5l-8.3 9.9M2 23.5l8.3-9.9" />
      </svg>
    </a>
  </li>
  <li>
    <a href="#instagram" aria-label="Instagram">
      <svg viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="2">
        <rect x="1" y="1" width="22" height="22" rx="6" />
        <circle cx="12" cy="12" r="5" />
        <circle cx="18.4" cy="5.6" r="1.4" fill="currentColor" stroke="none" />
      </svg>
    </a>
  </li>
  <li>
    <a href="#youtube" aria-label="YouTube">
      <svg viewBox="0 0 24 24" fill="currentColor" fill-rule="evenodd">
        <path d="M4 3.5h16a4 4 0 0 1 4 4v9a4 4 0 0 1-4 4H4a4 4 0 0 1-4-4v-9a4 4 0 0 1 4-4zm5.5 5v7L16 12z" />
      </svg>
    </a>
  </li>
  <li>
    <a href="#linkedin" aria-label="LinkedIn">
      <svg viewBox="0 0 24 24">
        <rect width="24" height="24" rx="5" fill="currentColor" />
        <circle class="cutout" cx="6.5" cy="6" r="1.8" />
        <path class="cutout" d="M5 9h3v10H5zm5.5 0h3v1.5c1.5-2.5 6.5-2.5 6.5 2.5v6h-3v-5.5c0-2.5-3.5-2.5-3.5 0V19h-3z" />
      </svg>
    </a>
  </li>
</ul>

<style>
  .social {
    display: flex;
    gap: var(--space-4);
  }

  svg {
    width: 24px;
    height: 24px;
  }

  .cutout {
    fill: var(--color-mint);
  }
</style>
