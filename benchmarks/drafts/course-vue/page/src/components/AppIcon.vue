<script setup>
defineProps({
  name: { type: String, required: true },
  size: { type: Number, default: 24 },
  filled: Boolean,
})
</script>

<template>
  <svg
    class="icon"
    :width="size"
    :height="size"
    viewBox="0 0 24 24"
    :fill="filled ? 'currentColor' : 'none'"
    aria-hidden="true"
  >
    <path v-if="name === 'back'" d="M21 12H3m8-8-8 8 8 8" />
    <path
      v-else-if="name === 'heart'"
      d="M12 21l-8.4-8.5a5.3 5.3 0 0 1 7.5-7.5l.9.9.9-.9a5.3 5.3 0 0 1 7.5 7.5z"
    />
    <path v-else-if="name === 'download'" d="M12 2v12m-4-4 4 4 4-4M3 16v3a2 2 0 0 0 2 2h14a2 2 0 0 0 2-2v-3z" />
    <path v-else-if="name === 'play'" d="M7 4.5v15l13-7.5z" />
    <template v-else-if="name === 'headphones'">
      <path d="M4.5 14v-3a7.5 7.5 0 0 1 15 0v3" fill="none" />
      <path d="M6 13H4a2 2 0 0 0-2 2v3a2 2 0 0 0 2 2h2zm12 0h2a2 2 0 0 1 2 2v3a2 2 0 0 1-2 2h-2z" />
    </template>
  </svg>
</template>

<style scoped lang="scss">
.icon {
  display: block;
  stroke: currentColor;
  stroke-width: 2;
  stroke-linecap: round;
  stroke-linejoin: round;
}
</style>
