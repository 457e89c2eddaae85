import * as z from 'zod';
import { code, table } from './markdown.js';

type Schema = z.core.JSONSchema.JSONSchema;

export function configReference(schema: z.ZodType): string {
  const json = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any', override: nameCodeTypes });
  return [
    '# Configuration',
    'Settings go in `paintproof.config.ts` (or `.mts`, `.js`, `.mjs`). The file is optional, and an unknown key is refused.',
    "```ts\nimport { defineConfig } from 'paintproof/config';\n\nexport default defineConfig({ app: { dir: 'dist' }, widths: [375, 1280] });\n```",
    ...sections(json, ''),
  ].join('\n\n');
}

/** JSON Schema has no word for a function or a RegExp. */
function nameCodeTypes({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodTypes; jsonSchema: Schema }): void {
  if (zodSchema._zod.def.type === 'custom') jsonSchema.title = zodSchema._zod.bag.Class ? 'RegExp' : 'function';
}

/** A table for the object, then one for each object inside it. */
function sections(object: Schema, prefix: string): string[] {
  const entries = Object.entries(object.properties ?? {}) as [string, Schema][];
  const rows = entries.map(([key, value]) => {
    if (!value.description) throw new Error(`${prefix}${key} has no .describe(), so it cannot be documented.`);
    return [code(key), typeOf(value), defaultOf(value, object.required?.includes(key)), value.description];
  });
  return [
    `## ${prefix ? code(prefix.slice(0, -1)) : 'Top level'}`,
    table(['Key', 'Type', 'Default', 'Meaning'], rows),
    ...entries.flatMap(([key, value]) => innerSections(value, prefix + key)),
  ];
}

function innerSections(value: Schema, name: string): string[] {
  if (value.properties) return sections(value, `${name}.`);
  if (value.items) return innerSections(value.items as Schema, `${name}[]`);
  if (value.additionalProperties) return innerSections(value.additionalProperties as Schema, `${name}.NAME`);
  return (value.anyOf ?? []).flatMap((option) => innerSections(option, name));
}

function typeOf(value: Schema): string {
  const choices = value.enum ?? (value.const === undefined ? undefined : [value.const]);
  if (choices) return choices.map((choice) => code(JSON.stringify(choice))).join(' or ');
  if (value.anyOf) return value.anyOf.map(typeOf).join(' or ');
  if (value.items) return `list of ${typeOf(value.items as Schema)}`;
  if (value.additionalProperties) return `map of ${typeOf(value.additionalProperties as Schema)}`;
  return value.title ?? [value.type ?? 'any'].flat().join(' or ');
}

function defaultOf({ default: value }: Schema, isRequired = false): string {
  const text = JSON.stringify(value);
  if (isRequired) return 'required';
  return text === undefined || text === '{}' || text === '[]' ? '' : code(text);
}
