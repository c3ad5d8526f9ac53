// Files in and out.

const SAVING_SECONDS = 60;

/** @param {File} file */
function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVING_SECONDS * 1000);
}

/** Whether there is a share sheet that takes this file. @param {File} file */
export const canShare = (file) => Boolean(navigator.canShare?.({ files: [file] }));

/**
 * Whether saving goes through the share sheet. An app on an iPhone's home screen can download nothing.
 * @param {File} file
 */
export const savesByShare = (file) => Reflect.get(navigator, "standalone") === true && canShare(file);

/**
 * Resolves to what became of the file. A share sheet is refused unless a tap has only just asked for it.
 * @param {File} file @returns {Promise<"done" | "cancelled" | "refused">}
 */
export const share = (file) =>
  navigator.share({ files: [file] }).then(
    () => "done",
    ({ name }) => (name === "AbortError" ? "cancelled" : "refused"),
  );

/** Resolves as `share` does. Views call `saveFile`, which deals with a refusal. @param {File} file */
export async function save(file) {
  if (savesByShare(file)) return share(file);
  download(file);
  return "done";
}

/** @param {Blob} file @param {"readAsText" | "readAsDataURL"} how @returns {Promise<string>} */
const read = (file, how) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader[how](file);
  });

/**
 * Unlike `Blob.text`, this follows a UTF-16 byte-order mark.
 * @param {Blob} file
 */
export const readText = (file) => read(file, "readAsText");

/** @param {Blob} file */
export const readDataUrl = (file) => read(file, "readAsDataURL");

/** Today, for a file's name. */
export const today = () => new Date().toLocaleDateString("sv");
