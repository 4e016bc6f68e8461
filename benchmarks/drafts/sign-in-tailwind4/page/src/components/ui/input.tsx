import type { ComponentProps } from "react";
import { cn } from "@/lib/utils";

function Input({ className, ...props }: ComponentProps<"input">) {
  return (
    <input
      data-slot="input"
      className={cn(
        "h-16 w-full min-w-0 rounded-lg bg-muted px-5 text-base font-light tracking-wide outline-none placeholder:text-muted-foreground",
        "focus-visible:ring-[3px] focus-visible:ring-ring/50",
        className,
      )}
      {...props}
    />
  );
}

export { Input };
