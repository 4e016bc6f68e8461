<script setup>
import { ref } from 'vue'
import CourseHero from './components/CourseHero.vue'
import CourseSummary from './components/CourseSummary.vue'
import NarratorTabs from './components/NarratorTabs.vue'
import TrackItem from './components/TrackItem.vue'

const voices = ['MALE VOICE', 'FEMALE VOICE']
const tracks = [
  { title: 'Focus Attention', duration: '10 MIN' },
  { title: 'Body Scan', duration: '5 MIN' },
  { title: 'Making Happiness', duration: '3 MIN' },
]

const voice = ref(voices[0])
const current = ref(0)
</script>

<template>
  <main class="course">
    <CourseHero cover="/images/cover.png" />
    <CourseSummary />

    <section class="narrator">
      <h2>Pick a Nnrrator</h2>
      <NarratorTabs v-model="voice" :options="voices" />
      <ul class="tracks">
        <TrackItem
          v-for="(track, index) in tracks"
          :key="track.title"
          v-bind="track"
          :active="index === current"
          @play="current = index"
        />
      </ul>
    </section>
  </main>
</template>

<style scoped lang="scss">
@use '@/styles/shared' as *;

.course {
  max-width: 414px;
  min-height: 100vh;
  margin: 0 auto;
}

.narrator {
  margin-top: 38px;

  h2 {
    padding: 0 $gutter;
    margin-bottom: 20px;
    font-size: 20px;
    font-weight: 700;
  }
}

.tracks {
  padding: 20px $gutter 0;
}
</style>
