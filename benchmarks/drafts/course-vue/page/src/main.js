import { createApp } from 'vue'
import '@fontsource/inter/300.css'
import '@fontsource/inter/400.css'
import '@fontsource/inter/500.css'
import '@fontsource/inter/700.css'
import './styles/main.scss'
import App from './App.vue'

createApp(App).mount('#app')
