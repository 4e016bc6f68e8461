'use client';

import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import { styled } from '@mui/material/styles';
import Field from './Field';

const FormCard = styled('form')(({ theme }) => ({
  width: '100%',
  maxWidth: 480,
  padding: theme.spacing(3),
  border: `1px solid ${theme.palette.divider}`,
  borderRadius: theme.shape.borderRadius,
  backgroundColor: theme.palette.background.paper,
}));

export default function ContactForm() {
  return (
    <FormCard onSubmit={(event) => event.preventDefault()}>
      <Stack spacing={3}>
        <Field name="name" label="Name" autoComplete="given-name" />
        <Field name="surname" label="Surname" autoComplete="family-name" />
        <Field name="email" label="Email" type="email" autoComplete="email" />
        <Field name="message" label="Message" multiline rows={2} sx={{ '& .MuiInputBase-root': { minHeight: 80, alignItems: 'flex-start' } }} />
        <Button type="submit" variant="contained" fullWidth>
          Submit
        </Button>
      </Stack>
    </FormCard>
  );
}
