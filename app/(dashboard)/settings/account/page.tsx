import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_doors/page";
import { ProfileCard } from "@/components/accounts/profile-card";
import { TokensCard } from "@/components/accounts/tokens-card";
import { getAccount } from "@/lib/accounts/own-account";

export const metadata: Metadata = { title: "Account" };

export default async function AccountPage(): Promise<ReactNode> {
  const account = await load(getAccount, {});
  return (
    <>
      <ProfileCard account={account} />
      <TokensCard account={account} />
    </>
  );
}
