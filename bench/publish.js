// Puts one section of measurements into docs/speed.md, in the place of the one with its title.
// As a program, it reads the section as JSON from standard input.
import { readFile, writeFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const PAGE = new URL("../docs/speed.md", import.meta.url);

/** `method` is Markdown, and stands under the table of `columns` and `rows`. */
export async function publish({ title, columns, rows, method }) {
  const lines = [columns, columns.map(() => "---"), ...rows];
  const table = lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
  const section = `## ${title}\n\n${table}\n\n${method}`;
  const sections = (await readFile(PAGE, "utf8")).trimEnd().split(/\n\n(?=## )/);
  const place = sections.findIndex((old) => old.split("\n")[0] === `## ${title}`);
  sections[place < 0 ? sections.length : place] = section;
  await writeFile(PAGE, `${sections.join("\n\n")}\n`);
  console.log(`${title}\n${table}\n`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await publish(await json(process.stdin));
