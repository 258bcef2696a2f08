"""The messages for assembly lessons, and for watching machine code."""

TITLE = "Assembly and machine code"
WORDS: dict[str, str] = {
    "source_help": (
        "Ctrl+Enter runs it, and Ctrl+Space completes an instruction. Tab indents: to leave, press "
        "Escape first."
    ),
    "download_source": "Download .asm",
    "download_sources": "Download its files as a .zip",
    "source_new": "Start a program in assembly",
    "source_notes": "Instructions and directives",
    "source_included": "{file}, which is included",
    "source_mistake_in": "in row {row} of {file}: {cause}",
    "source_step": "Lines added: {added}. Changed: {replaced}. Removed: {deleted}.",
    "line_removed": "Removed line",
    "source_copy": "Copy the whole source",
    # Watch
    "watch_step_out": "Step out",
    "watch_machine_code": "Machine code",
    "watch_options": "More ways to step and stop",
    "watch_rom": "Step into the ROM",
    "watch_interrupts": "Step into interrupts",
    "code_breakpoints": "Stop at",
    "code_breakpoints_help": (
        "A line, a label or $8000. In brackets, as in (score), it stops after a write there. "
        "Add a condition, as in: loop if b == 1, (score) if a > 9"
    ),
    "code_line": "line {line}",
    "code_in_macro": "{place}, in the macro called by line {line}",
    "code_two_lines": "lines {first} and {last}",
    "code_lines": "lines {first} to {last}",
    "code_in_rom": "{address}, in the ROM",
    "code_written": "{place}, after {writer} wrote to {name}",
    "registers_label": "Registers and flags",
    "disassembly_label": "The instructions around PC",
    "t_states": "T-states since the last stop",
    "stack": "Stack",
    "stack_to_line": "{value} (back to line {line})",
    "stack_to_basic": "{value} (back to BASIC)",
    "assign_too_big": "{name} holds 0 to {most}",
    "assign_in_rom": "that address is in the ROM",
    "assign_ended": "the program has ended",
    "assign_no_room": "{name} has no room for so much",
    # How it ended
    "end_returned": "The program returned to BASIC from line {line}.",
    "end_returned_why": "BC held {value}, which is what USR gives.",
    "end_other_hl": "BASIC needs HL' to be $2758 again, and may crash: save it before EXX.",
    "end_other_hl_by_rom": (
        "BASIC needs HL' to be $2758 again, and may crash. A routine in the ROM has changed it."
    ),
    "end_without_interrupts": "Interrupts are off, so BASIC cannot go on. Put EI before the RET.",
    "end_reported": "The ROM stopped the program, in a call from line {line}.",
    "end_reported_why": 'It says "{report}".',
    "end_halted": "The program stopped for good at line {line}.",
    "end_halted_why": "HALT waits for an interrupt, and interrupts are off. EI turns them on.",
    "end_ran_off": "The program ran off the end of its code, after line {line}.",
    "end_ran_off_why": (
        "The Z80 takes whatever comes next for instructions. End with RET, or with a loop."
    ),
    "end_unbalanced": "The RET in line {line} found the stack unbalanced.",
    "end_unbalanced_why": "It went to {address}, which no CALL had left there.",
    "end_moved_stack": (
        "It went to {address}, which no CALL had left there. Line {mover} moved SP: put it back."
    ),
    "end_forgotten_pop": "The RET in line {line} took the value that line {culprit} pushed.",
    "end_forgotten_pop_why": "So it went to {address}, and not back. Give each PUSH one POP.",
    "end_extra_pop": "The POP in line {culprit} took the return address.",
    "end_extra_pop_why": "So the RET in line {line} went to {address}. Give each POP one PUSH.",
    "end_jumped_off": "Line {line} went to {address}, where there is no code.",
    "end_jumped_off_why": "That memory is empty. Look at where the address comes from.",
    "end_into_data": "Line {line} went to data, and not to code.",
    "end_into_data_why": "The Z80 took it for instructions. Look at where the address comes from.",
    "end_overwrote": "Line {line} wrote over {areas}.",
    "end_overwrote_why": "Look at the address that it writes to and, in a loop, at the count.",
    "areas": "{most} and {last}",
    "area_variables": "the system variables",
    "area_basic": "BASIC",
    "area_stack": "the stack",
    "area_program": "the program",
    "area_rom": "the ROM",
    "end_overflowed": "The stack overflowed.",
    "end_calls_itself": "Line {line} calls itself, or a routine that never returns, over and over.",
    "end_pushes": "Line {line} pushes over and over, with no POP.",
    "end_small_stack": "Line {line} pushed it onto {areas}. Give it more room.",
    "end_reset": "The Spectrum was reset, after line {line}.",
    "end_reset_why": "The Z80 came to the ROM's start. Look for a wrong jump, or a spoilt stack.",
    "end_lost_interrupt": "At line {line}, an interrupt in mode 2 had no routine to go to.",
    "end_lost_interrupt_why": (
        "It goes to the address that is stored at {entry}, which is {address}. Store your "
        "routine's address there before IM 2."
    ),
    # Notes on a run that goes on, or has ended well
    "note_spilled": (
        "Line {line} wrote two bytes to a label of one, and so changed the instruction in line "
        "{other}. Use DW for the label."
    ),
    "note_skipped": "Line {line} popped a return address, so {lines} never ran.",
    "note_stalled": "It is still running in {lines}, with no input or output.",
    "note_pause": "Escape cannot stop machine code, but Pause can.",
    # In a try
    "end_unwanted": "the program crashed after line {line}",
    "label_missing": "there is no label {name}",
    "label_outside": "the bytes for {name} would not all be in RAM",
    "the_label": "There is a label {name}",
    "no_label": "There is none",
}
