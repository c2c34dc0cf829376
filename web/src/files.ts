// Files and text, between the player's computer and the page.

export interface Dropped {
  /** Inside the folder that was dropped, if one was. */
  path: string;
  file: File;
}

type DroppedItem = DataTransferItem & {
  getAsFileSystemHandle?: () => Promise<FileSystemHandle | null>;
};

async function filesOf(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Dropped[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesOf))));
  }
}

async function filesBehind(handle: FileSystemHandle, path = handle.name): Promise<Dropped[]> {
  if (handle instanceof FileSystemFileHandle) return [{ path, file: await handle.getFile() }];
  const found: Dropped[][] = [];
  for await (const [name, inner] of handle as FileSystemDirectoryHandle) {
    found.push(await filesBehind(inner, `${path}/${name}`));
  }
  return found.flat();
}

/** Chromium lets a page that was opened from disk read a folder only through a handle. */
async function filesInFolder(item: DroppedItem, entry: FileSystemEntry): Promise<Dropped[]> {
  const handle = location.protocol === "file:" && (await item.getAsFileSystemHandle?.());
  return handle ? filesBehind(handle) : filesOf(entry);
}

function alone(file: File | null): Dropped[] {
  return file ? [{ path: file.name, file }] : [];
}

export function onDrop(open: (files: Promise<Dropped[]>) => void): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const lists = [...(event.dataTransfer?.items ?? [])].map(async (item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesInFolder(item, entry) : alone(item.getAsFile());
    });
    open(Promise.all(lists).then((all) => all.flat()));
  });
}

/** Safari forgets an input that is not in the page while its dialog is open. */
export function pickFiles(open: (files: Promise<Dropped[]>) => void): void {
  const input = document.querySelector("input") as HTMLInputElement;
  input.value = "";
  input.onchange = () => open(Promise.resolve([...(input.files ?? [])].flatMap(alone)));
  input.click();
}

/** Reads a file in pieces, and tells `progress` the size of each. */
export async function bytesOf(file: File, progress: (size: number) => void): Promise<Uint8Array> {
  const pieceSize = 4 * 2 ** 20;
  const bytes = new Uint8Array(file.size);
  for (let at = 0; at < file.size; at += pieceSize) {
    const piece = new Uint8Array(await file.slice(at, at + pieceSize).arrayBuffer());
    bytes.set(piece, at);
    progress(piece.length);
  }
  return bytes;
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt("This browser keeps the page from its clipboard. Copy this yourself:", text);
  }
}
