import type { Command } from 'commander';
import { code, table } from './markdown.js';

export function cliReference(program: Command): string {
  const commands = program.commands.flatMap((command) => (command.commands.length > 0 ? command.commands : [command]));
  const index = commands.map((command) => {
    const name = fullName(command);
    return [`[${code(name)}](#${name.replaceAll(' ', '-')})`, sentence(command.description())];
  });
  return [
    '# Command line',
    'Exit status: 0 passed, 1 a check failed, 2 could not run. With `--json`, standard output is one JSON document.',
    table(['Command', 'Job'], index),
    ...commands.flatMap(section),
  ].join('\n\n');
}

function section(command: Command): string[] {
  const help = command.createHelp();
  const rows = [
    ...help.visibleArguments(command).map((argument) => [argument.name(), help.argumentDescription(argument)]),
    ...help
      .visibleOptions(command)
      .filter(({ long }) => long !== '--help')
      .map((option) => [option.flags, help.optionDescription(option)]),
  ].map(([term = '', meaning = '']) => [code(term), sentence(meaning)]);
  return [
    `## ${fullName(command)}`,
    sentence(command.description()),
    `\`\`\`sh\n${help.commandUsage(command)}\n\`\`\``,
    ...(rows.length > 0 ? [table(['Argument or option', 'Meaning'], rows)] : []),
  ];
}

function fullName(command: Command): string {
  return command.parent?.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();
}

/** Help is plain text, where `<` and `*` are not markup. */
function sentence(help: string): string {
  return `${help.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/[<*]/g, '\\$&')}.`;
}
