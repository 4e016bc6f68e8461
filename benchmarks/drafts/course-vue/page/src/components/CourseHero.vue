<script setup>
import AppIcon from './AppIcon.vue'

defineProps({ cover: { type: String, required: true } })
</script>

<template>
  <header class="hero" :style="{ backgroundImage: `url(${cover})` }">
    <button class="hero__button hero__button--light" aria-label="Back">
      <AppIcon name="back" />
    </button>
    <div class="hero__actions">
      <button class="hero__button" aria-label="Add to favorites">
        <AppIcon name="heart" :size="22" />
      </button>
      <button class="hero__button" aria-label="Download">
        <AppIcon name="download" :size="22" />
      </button>
    </div>
  </header>
</template>

<style scoped lang="scss">
@use '@/styles/shared' as *;

.hero {
  display: flex;
  align-items: flex-start;
  justify-content: space-between;
  height: 290px;
  padding: 50px $gutter 0;
  border-radius: 0 0 10px 10px;
  background: #454459 center / cover no-repeat;

  &__actions {
    display: flex;
    gap: 16px;
  }

  &__button {
    @include circle(55px);
    background: rgba(#03174c, 0.5);
    color: $line;

    &--light {
      background: #f2f2f2;
      color: $ink;
    }
  }
}
</style>
