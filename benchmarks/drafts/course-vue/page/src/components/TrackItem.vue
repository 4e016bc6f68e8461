<script setup>
import AppIcon from './AppIcon.vue'

defineProps({ title: String, duration: String, active: Boolean })
defineEmits(['play'])
</script>

<template>
  <li class="track">
    <button
      class="track__play"
      :class="{ 'track__play--active': active }"
      :aria-label="`Play ${title}`"
      @click="$emit('play')"
    >
      <AppIcon name="play" :size="16" filled />
    </button>
    <div>
      <h3 class="track__title">{{ title }}</h3>
      <p class="track__duration">{{ duration }}</p>
    </div>
  </li>
</template>

<style scoped lang="scss">
@use '@/styles/shared' as *;

.track {
  display: flex;
  align-items: center;
  gap: 20px;
  padding: 20px 0;

  &:not(:last-child) {
    border-bottom: 1px solid $line-soft;
  }

  &__play {
    @include circle(40px);
    border: 1px solid $muted;
    color: $muted;

    &--active {
      border-color: $accent;
      background: $accent;
      color: #fff;
    }
  }

  &__title {
    font-size: 16px;
    font-weight: 500;
  }

  &__duration {
    @include label(11px);
    margin-top: 4px;
  }
}
</style>
