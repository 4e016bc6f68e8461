<script>
  let email = $state('')

  function onsubmit(event) {
    event.preventDefault()
    email = ''
  }
</script>

<form {onsubmit}>
  <input type="email" placeholder="you@example.com" aria-label="Email" required bind:value={email} />
  <button type="submit">Submit</button>
</form>

<style>
  form {
    display: flex;
    gap: var(--space-3);
    width: 100%;
    max-width: 400px;
  }

  input,
  button {
    height: 40px;
    border-radius: var(--radius);
  }

  input {
    flex: 1;
    min-width: 0;
    padding: 0 var(--space-4);
    border: 1px solid var(--color-border);
    background: var(--color-surface);
    color: var(--color-text);
  }

  input::placeholder {
    color: var(--color-text);
  }

  button {
    padding: 0 var(--space-3);
    border: 0;
    background: var(--color-brand);
    color: var(--color-surface);
    cursor: pointer;
  }
</style>
