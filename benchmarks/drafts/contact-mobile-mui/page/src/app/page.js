import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import ContactForm from '@/components/ContactForm';
import Footer from '@/components/Footer';
import Header from '@/components/Header';

export default function ContactPage() {
  return (
    <>
      <Header />
      <Stack component="main" spacing={4} sx={{ alignItems: 'center', px: 3, py: 20, bgcolor: 'background.muted' }}>
        <Box sx={{ bgcolor: 'secondary.main', color: 'primary.main', textAlign: 'center' }}>
          <Typography variant="h1" sx={{ mb: 1 }}>
            Title
          </Typography>
          <Typography variant="subtitle1" component="p">
            Subtitle
          </Typography>
        </Box>
        <ContactForm />
      </Stack>
      <Footer />
    </>
  );
}
