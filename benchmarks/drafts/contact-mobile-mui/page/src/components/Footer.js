'use client';

import InstagramIcon from '@mui/icons-material/Instagram';
import LinkedInIcon from '@mui/icons-material/LinkedIn';
import XIcon from '@mui/icons-material/X';
import YouTubeIcon from '@mui/icons-material/YouTube';
import Box from '@mui/material/Box';
import Link from '@mui/material/Link';
import Stack from '@mui/material/Stack';
import { styled } from '@mui/material/styles';
import LinkList from './LinkList';

const socials = [
  { label: 'X', Icon: XIcon },
  { label: 'Instagram', Icon: InstagramIcon },
  { label: 'YouTube', Icon: YouTubeIcon },
  { label: 'LinkedIn', Icon: LinkedInIcon },
];

const groups = [
  {
    title: 'Use cases',
    links: ['UI design', 'UX design', 'Wireframing', 'Diagramming', 'Brainstorming', 'Online whiteboard', 'Team collaboration'],
  },
  {
    title: 'Explore',
    links: ['Design', 'Prototyping', 'Development features', 'Design systems', 'Collaboration features', 'Design process', 'FigJam'],
  },
  {
    title: 'Resources',
    links: ['Blog', 'Best practices', 'Colors', 'Color wheel', 'Support', 'Developers', 'Resource library'],
  },
];

const BrandRow = styled('div')(({ theme }) => ({
  display: 'flex',
  alignItems: 'center',
  justifyContent: 'space-between',
  height: 35,
  backgroundColor: theme.palette.footer.brand,
}));

export default function Footer() {
  return (
    <Stack component="footer" spacing={8} sx={{ p: 4, bgcolor: 'footer.main', borderTop: 1, borderColor: 'divider' }}>
      <BrandRow>
        <Box component="img" src="/images/logo-footer.png" alt="Figma" sx={{ width: 27, height: 39 }} />
        <Stack direction="row" spacing={2}>
          {socials.map(({ label, Icon }) => (
            <Link key={label} href="#" aria-label={label} sx={{ display: 'flex' }}>
              <Icon />
            </Link>
          ))}
        </Stack>
      </BrandRow>
      <Stack component="nav" aria-label="Footer" spacing={3} sx={{ bgcolor: 'footer.links' }}>
        {groups.map((group) => (
          <LinkList key={group.title} {...group} />
        ))}
      </Stack>
    </Stack>
  );
}
