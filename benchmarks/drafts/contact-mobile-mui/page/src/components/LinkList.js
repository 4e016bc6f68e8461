import Link from '@mui/material/Link';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';

export default function LinkList({ title, links }) {
  return (
    <Stack spacing={1} sx={{ alignItems: 'flex-start' }}>
      <Typography variant="h6" component="h2" sx={{ pb: 0.5 }}>
        {title}
      </Typography>
      {links.map((label) => (
        <Link key={label} href="#" variant="body1">
          {label}
        </Link>
      ))}
    </Stack>
  );
}
