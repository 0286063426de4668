import typescript from "typescript";
import { expect, test } from "vitest";

const FILE = "test/client/agrees-with-server.ts";

test("the client's types are the server's schemas", () => {
  const { config } = typescript.readConfigFile("tsconfig.json", typescript.sys.readFile);
  const { options } = typescript.convertCompilerOptionsFromJson({ ...config.compilerOptions, incremental: false }, ".");
  const program = typescript.createProgram([FILE], { ...options, pathsBasePath: process.cwd() });
  const source = program.getSourceFile(FILE);
  const lineOf = ({ start }) => source.text.split("\n")[source.getLineAndCharacterOfPosition(start).line];
  expect(program.getSemanticDiagnostics(source).map(lineOf)).toEqual([]);
});
