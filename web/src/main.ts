import { showBoard, takeFile } from "./board-view";
import { part, say } from "./dom";
import { startNavigation } from "./navigation";
import { showSteps } from "./steps-view";

startNavigation({ board: showBoard, file: () => undefined, steps: showSteps });

async function takeDropped([file, other]: File[]): Promise<void> {
  if (!file) return;
  await takeFile(file);
  if (other)
    say(
      part(part("board-view").hidden ? "file-name" : "board-note"),
      `${file.name}, alone: drop one file at a time`,
    );
}

for (const kind of ["dragover", "dragleave", "drop"] as const)
  addEventListener(kind, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    part("drop").classList.toggle("over", kind === "dragover");
    if (kind === "drop") void takeDropped([...event.dataTransfer.files]);
  });
