import { ArrowLeft } from "lucide-react";
import { Backdrop } from "@/components/backdrop";
import { LoginForm } from "@/components/login-form";
import { SocialLogin } from "@/components/social-login";
import { Button } from "@/components/ui/button";

export default function App() {
  return (
    <main className="relative isolate mx-auto flex min-h-svh max-w-md flex-col px-5 pt-12 pb-14">
      <Backdrop />
      <Button variant="outline" size="icon" aria-label="Back">
        <ArrowLeft className="size-6" />
      </Button>
      <h1 className="mt-8 mb-8 text-center text-3xl font-bold tracking-tight">Welcome Back!</h1>
      <SocialLogin />
      <p className="mt-10 text-center text-sm font-bold tracking-wider text-muted-foreground">OR LOG IN WITH EMAIL</p>
      <LoginForm className="mt-9" />
      <p className="mt-auto pt-8 text-center text-sm font-medium tracking-wider text-muted-foreground">
        ALREADY HAVE AN ACCOUNT?{" "}
        <a href="#sign-up" className="text-primary hover:underline">
          SIGN UP
        </a>
      </p>
    </main>
  );
}
