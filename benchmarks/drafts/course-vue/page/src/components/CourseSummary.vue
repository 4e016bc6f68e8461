<script setup>
import AppIcon from './AppIcon.vue'

const stats = [
  { icon: 'heart', color: '#ff84a2', label: '24.234 Favorits' },
  { icon: 'headphones', color: '#7fd2f2', label: '34.234 Lestening' },
]
</script>

<template>
  <section class="summary">
    <h1 class="summary__title">Happy Morning</h1>
    <p class="summary__kind">COURSE</p>
    <p class="summary__text">
      Ease the mind into a restful night’s sleep&nbsp; with<br />
      these deep, amblent tones.
    </p>
    <ul class="summary__stats">
      <li v-for="stat in stats" :key="stat.label" class="stat">
        <AppIcon :name="stat.icon" :size="20" filled :style="{ color: stat.color }" />
        <span>{{ stat.label }}</span>
      </li>
    </ul>
  </section>
</template>

<style scoped lang="scss">
@use '@/styles/shared' as *;

.summary {
  padding: 30px $gutter 0;

  &__title {
    font-size: 34px;
    font-weight: 700;
    line-height: 1.2;
  }

  &__kind {
    @include label(14px);
    margin-top: 12px;
  }

  &__text {
    margin-top: 18px;
    font-size: 16px;
    font-weight: 300;
    line-height: 1.45;
    color: $muted;
  }

  &__stats {
    display: flex;
    gap: 48px;
    margin-top: 28px;
  }
}

.stat {
  display: flex;
  align-items: center;
  gap: 10px;
  font-size: 14px;
  font-weight: 500;
  color: $muted;
}
</style>
