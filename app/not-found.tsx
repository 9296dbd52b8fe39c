import type { ReactNode } from "react";
import NotFound from "./(dashboard)/not-found";

export default function UnknownAddress(): ReactNode {
  return (
    <main>
      <NotFound />
    </main>
  );
}
