// Packs the page, its style, its code and the libraries' licences into page.inc, as two C++ strings
// between which the program puts a run's data. licences.txt has the licences for the install.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const { outputFiles, metafile } = buildSync({
  entryPoints: ["app/main.ts", "app/style.css"],
  bundle: true,
  minify: true,
  target: "es2022",
  outdir: "out",
  write: false,
  metafile: true,
});
const output = (ending) => outputFiles.find((file) => file.path.endsWith(ending)).text;

const used = Object.values(metafile.outputs).flatMap((file) => Object.keys(file.inputs));
const packages = new Set(
  used.flatMap((path) => path.match(/^node_modules\/(@.*?\/)?[^/]+/g) ?? []),
);
const licences = [...packages].sort().map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.replace("node_modules/", "")}\n${readFileSync(`${folder}/${file}`, "utf8")}`;
});

const parts = {
  STYLE: output(".css"),
  SCRIPT: output(".js"),
  HASH: createHash("sha256").update(output(".js")).digest("base64"),
  LICENCES: licences.join("\n").replaceAll("--", "- "),
};
const [before, after] = readFileSync("app/index.html", "utf8")
  .split("@DATA@")
  .map((half) => half.replace(/@([A-Z]+)@/g, (_, name) => parts[name]));
const constant = (name, text) => `constexpr const char* ${name} = R"lexdrift(${text})lexdrift";\n`;
writeFileSync("page.inc", constant("kBeforeData", before) + constant("kAfterData", after));
writeFileSync("licences.txt", licences.join("\n"));
