import Stack from '@mui/material/Stack';
import TextField from '@mui/material/TextField';
import Typography from '@mui/material/Typography';

export default function Field({ name, label, ...props }) {
  return (
    <Stack spacing={1}>
      <Typography component="label" htmlFor={name}>
        {label}
      </Typography>
      <TextField id={name} name={name} placeholder="Value" fullWidth {...props} />
    </Stack>
  );
}
