"use client";

import { ArrowRightLeft, Copy, Ellipsis, PencilLine, Trash2, Undo2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import {
  deleteAgentFileAction,
  duplicateAgentFileAction,
  renameAgentFileAction,
} from "@/app/(dashboard)/agents/actions";
import { useAction } from "@/components/hooks/use-action";
import { IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/fields";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { idFromName } from "@/lib/agent-files/ids";
import { idOfPath, pathWithId } from "@/lib/agent-files/naming";
import { readAgent } from "@/lib/agent-files/read-agent";
import { agentHref } from "@/lib/agents/href";
import type { OpenedFile } from "@/lib/agents/open";
import { ConvertDialog } from "./convert-dialog";
import { destinationKey, useDestination } from "./destination-field";
import type { Draft } from "./use-draft";

interface FileDialogProps {
  file: OpenedFile["file"];
  onClose(): void;
}

function RenameDialog({ file, onClose }: FileDialogProps): ReactNode {
  const router = useRouter();
  const [name, setName] = useState(readAgent(file).name);
  const rename = useAction(renameAgentFileAction, {
    inlineError: true,
    refresh: file.place === "library",
    onSuccess({ id }) {
      onClose();
      if (id === file.id) router.refresh();
      else router.replace(agentHref(id));
    },
  });
  return (
    <ConfirmDialog
      open
      title="Rename"
      confirmLabel="Rename"
      pending={rename.isPending}
      onClose={onClose}
      onConfirm={() => rename.mutate({ id: file.id, name })}
    >
      <Field
        label="Name"
        error={rename.error?.message}
        hint={<span className="font-mono">{pathWithId(file, idFromName(name))}</span>}
      >
        <Input required maxLength={80} value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
    </ConfirmDialog>
  );
}

function DuplicateDialog({ file, onClose }: FileDialogProps): ReactNode {
  const router = useRouter();
  const [name, setName] = useState(`${readAgent(file).name.slice(0, 75)} copy`);
  const [destination, destinationField] = useDestination(file.dialect, destinationKey(file));
  const duplicate = useAction(duplicateAgentFileAction, {
    refresh: false,
    onSuccess: ({ id }) => router.push(agentHref(id)),
  });
  return (
    <ConfirmDialog
      open
      title="Duplicate"
      confirmLabel="Duplicate"
      pending={duplicate.isPending || duplicate.isSuccess}
      disabled={!destination}
      onClose={onClose}
      onConfirm={() => destination && duplicate.mutate({ ...destination, id: file.id, name })}
    >
      {idOfPath(file) !== null && (
        <Field label="Name">
          <Input required maxLength={80} value={name} onChange={(event) => setName(event.target.value)} />
        </Field>
      )}
      {destinationField}
    </ConfirmDialog>
  );
}

function DeleteDialog({ file, onClose }: FileDialogProps): ReactNode {
  const router = useRouter();
  const remove = useAction(deleteAgentFileAction, {
    refresh: false,
    onSuccess() {
      toast.success(`Deleted ${file.path}.`);
      router.push("/agents");
    },
  });
  return (
    <ConfirmDialog
      open
      danger
      title={`Delete ${file.path}?`}
      description="You can restore it from Recently deleted, at the end of the list."
      confirmLabel="Delete"
      pending={remove.isPending || remove.isSuccess}
      onClose={onClose}
      onConfirm={() => remove.mutate({ id: file.id })}
    />
  );
}

const DIALOGS = { rename: RenameDialog, duplicate: DuplicateDialog, delete: DeleteDialog };

export function FileMenu({ file, draft }: { file: OpenedFile["file"]; draft: Draft }): ReactNode {
  const [open, setOpen] = useState<keyof typeof DIALOGS | "convert" | null>(null);
  const close = (): void => setOpen(null);
  const OpenDialog = open && open !== "convert" ? DIALOGS[open] : null;
  const discard = (): void => {
    const { text, setText } = draft;
    draft.settle(file);
    toast("Changes discarded.", { action: { label: "Undo", onClick: () => setText(text) } });
  };
  // These work on the saved file, and would leave unsaved text behind.
  const needsSaved = draft.isDirty || file.hash === null;
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="More actions" variant="secondary" />}>
        {draft.isDirty && (
          <MenuItem icon={Undo2} onSelect={discard}>
            Discard changes
          </MenuItem>
        )}
        <MenuItem icon={ArrowRightLeft} onSelect={() => setOpen("convert")}>
          Convert…
        </MenuItem>
        <MenuItem icon={Copy} disabled={needsSaved} onSelect={() => setOpen("duplicate")}>
          Duplicate…
        </MenuItem>
        {idOfPath(file) !== null && (
          <MenuItem icon={PencilLine} disabled={needsSaved} onSelect={() => setOpen("rename")}>
            Rename…
          </MenuItem>
        )}
        <MenuSeparator />
        <MenuItem danger icon={Trash2} disabled={needsSaved} onSelect={() => setOpen("delete")}>
          Delete…
        </MenuItem>
      </Menu>
      {OpenDialog && <OpenDialog file={file} onClose={close} />}
      {open === "convert" && (
        <ConvertDialog
          file={{ ...file, text: draft.text }}
          destination={destinationKey(file)}
          onClose={close}
        />
      )}
    </>
  );
}
