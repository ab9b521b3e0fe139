// Downloads the small model that the tests run on and imports it into their own Ollama store. Does nothing if it is there.
import { execFile } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { modelStore, serveOllama, TEST_MODEL, testModelWeights } from './test-model.mjs';

const SOURCE = `${process.env.HF_ENDPOINT ?? 'https://huggingface.co'}/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main`;
const FILES = [
  'config.json',
  'generation_config.json',
  'special_tokens_map.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'model.safetensors',
];

// More threads than free cores make generation many times slower, and tests share the machine.
const MODELFILE = `FROM .
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
`;

async function download(file, folder) {
  console.log(`Downloading ${file}`);
  const response = await fetch(`${SOURCE}/${file}`);
  if (!response.ok) throw new Error(`${SOURCE}/${file} answered ${response.status}.`);
  await pipeline(response.body, createWriteStream(join(folder, file)));
}

async function importModel() {
  await mkdir(modelStore, { recursive: true });
  const server = await serveOllama();
  const folder = await mkdtemp(join(modelStore, 'download-'));
  try {
    for (const file of FILES) await download(file, folder);
    await writeFile(join(folder, 'Modelfile'), MODELFILE);
    await promisify(execFile)('ollama', ['create', TEST_MODEL, '--quantize', 'q8_0'], {
      cwd: folder,
      env: { ...process.env, OLLAMA_HOST: server.url },
      maxBuffer: Infinity,
    });
  } finally {
    await server.close();
    await rm(folder, { recursive: true, force: true });
  }
}

try {
  if (!testModelWeights()) await importModel();
  console.log(`${TEST_MODEL} is in ${modelStore}.`);
} catch (error) {
  console.error(`Could not import ${TEST_MODEL}, which needs ollama on PATH and a network: ${error.message}`);
  process.exitCode = 1;
}
