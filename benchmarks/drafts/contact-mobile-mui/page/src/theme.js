'use client';

import { createTheme } from '@mui/material/styles';

const theme = createTheme({
  palette: {
    primary: { main: '#2c2c2c', contrastText: '#f5f5f5' },
    secondary: { main: '#e8b931' },
    text: { primary: '#1e1e1e', disabled: '#b3b3b3' },
    background: { default: '#ffffff', paper: '#ffffff', muted: '#f5f5f5' },
    divider: '#d9d9d9',
    footer: { main: '#5a5a5a', brand: '#cff7d3', links: '#ebffee' },
  },
  shape: { borderRadius: 8 },
  typography: {
    fontFamily: 'Inter, sans-serif',
    h1: { fontSize: '3rem', fontWeight: 700, lineHeight: 1.2, letterSpacing: '-0.02em' },
    subtitle1: { fontSize: '2rem', fontWeight: 400, lineHeight: 1.2 },
    h6: { fontSize: '1rem', fontWeight: 700, lineHeight: 1.4 },
    body1: { fontSize: '1rem', lineHeight: 1.4 },
    button: { fontSize: '1rem', fontWeight: 400, lineHeight: 1, textTransform: 'none' },
  },
  components: {
    MuiButton: {
      defaultProps: { disableElevation: true },
      styleOverrides: { root: { padding: 12 } },
    },
    MuiLink: {
      defaultProps: { underline: 'hover', color: 'textPrimary' },
    },
    MuiOutlinedInput: {
      styleOverrides: {
        root: ({ theme }) => ({
          backgroundColor: theme.palette.background.paper,
          '&.MuiInputBase-multiline': { padding: '12px 16px' },
        }),
        input: ({ theme }) => ({
          '&:not(textarea)': { padding: '8.5px 16px' },
          '&::placeholder': { color: theme.palette.text.disabled, opacity: 1 },
        }),
        notchedOutline: ({ theme }) => ({ borderColor: theme.palette.divider }),
      },
    },
  },
});

export default theme;
