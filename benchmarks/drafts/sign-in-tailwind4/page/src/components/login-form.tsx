import type { ComponentProps } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { cn } from "@/lib/utils";

export function LoginForm({ className, ...props }: ComponentProps<"form">) {
  return (
    <form className={cn("flex flex-col gap-5", className)} onSubmit={(event) => event.preventDefault()} {...props}>
      <Input type="email" name="email" placeholder="Email address" aria-label="Email address" />
      <Input type="password" name="password" placeholder="Password" aria-label="Password" />
      <Button type="submit" className="mt-2">
        LOG IN
      </Button>
      <Button type="button" variant="link" size="inline" className="self-center">
        Forgot Password?
      </Button>
    </form>
  );
}
