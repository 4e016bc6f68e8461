<script setup>
defineProps({ options: { type: Array, required: true } })
const selected = defineModel({ type: String })
</script>

<template>
  <div class="tabs" role="tablist">
    <button
      v-for="option in options"
      :key="option"
      class="tab"
      :class="{ 'tab--active': option === selected }"
      role="tab"
      :aria-selected="option === selected"
      @click="selected = option"
    >
      {{ option }}
    </button>
  </div>
</template>

<style scoped lang="scss">
@use '@/styles/shared' as *;

.tabs {
  display: flex;
  gap: 70px;
  padding: 0 $gutter;
  border-bottom: 1px solid $line;
}

.tab {
  @include label(16px);
  position: relative;
  padding-bottom: 14px;

  &--active {
    color: $accent;

    &::after {
      content: '';
      position: absolute;
      bottom: 0;
      left: 50%;
      width: 46px;
      height: 2px;
      border-radius: 2px 2px 0 0;
      background: $accent;
      transform: translateX(-50%);
    }
  }
}
</style>
