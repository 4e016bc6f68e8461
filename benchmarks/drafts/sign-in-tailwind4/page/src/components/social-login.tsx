import { FacebookIcon, GoogleIcon } from "@/components/icons";
import { Button } from "@/components/ui/button";

export function SocialLogin() {
  return (
    <div className="flex flex-col gap-5">
      <Button variant="facebook" className="justify-start gap-10">
        <FacebookIcon className="size-6" />
        CONTINUE WITH FACEBOOK
      </Button>
      <Button variant="outline" className="justify-start gap-10">
        <GoogleIcon className="size-6" />
        CONTINUE WITH GOOGLE
      </Button>
    </div>
  );
}
