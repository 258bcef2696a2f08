"""The messages of the player: its screen, buttons, keys and notices."""

TITLE = "The player"
WORDS: dict[str, str] = {
    # The screen
    "player_label": "Player",
    "screen_label": "Spectrum screen",
    "first_screen": "The program's first screen",
    "screen_help": (
        "Keys pressed here go to the Spectrum. Tab leaves it, and the screen's text comes next."
    ),
    "screen_unfocused": "Click the screen to type",
    "screen_paused": "Paused",
    "screen_resumed": "Running",
    # The buttons
    "run_it_here": "Run it here",
    "program_label": "Program",
    "program_unnamed": "your own",
    "machine_label": "Machine",
    "download_saved": "Download the saved tape",
    "pause": "Pause",
    "resume": "Resume",
    "reset": "Reset",
    "fast": "Fast",
    "fast_label": "Fast-forward",
    "fast_on": "Fast-forward, with no sound.",
    "fast_off": "True speed.",
    "mute": "Mute",
    "sound_off": "Sound off.",
    "sound_on": "Sound on.",
    "keyboard": "Keyboard",
    "full_screen": "Full screen",
    "open_a_folder": "Open a folder",
    "too_many_files": "“{name}” is too much to open: the limit is {files} files and {size} bytes.",
    "open_a_file": "Open a file",
    "picker_label": "A listing, tape or snapshot",
    # The keys
    "pad_label": "The program's keys",
    "steering_label": "Game pad",
    "steer_up": "Up",
    "steer_left": "Left",
    "steer_right": "Right",
    "steer_down": "Down",
    "steer_fire": "Fire",
    "keyboard_label": "Spectrum keyboard",
    "authentic": "Authentic layout",
    "authentic_help": "(left Shift is Caps, right is Symbol)",
    "joystick": "Arrows are a joystick",
    "joystick_help": "(Space fires)",
    "typed_at_start": "{key} at the start of a statement",
    "typed_shifted": "Symbol Shift with {key}",
    "typed_extended": "extended mode, then {key}",
    "typed_extended_shifted": "extended mode, then Symbol Shift with {key}",
    "spelled_out": (
        "At the K cursor each key types a whole keyword, so {keyword} is not spelled out: "
        "it is {how}."
    ),
    "spell_in_editor": "To type words letter by letter, press Edit.",
    # Notices about the run
    "run_out_of_date": (
        "Out of date: the listing has changed since this run began. Reset runs the new one."
    ),
    "run_is_older": "The changed listing has a mistake, so this is still the program from before.",
    "run_is_nothing": "The listing has a mistake, so it is not running.",
    "tape_playing": "Playing the tape: block {block} of {blocks}.",
    "needs_ay": "This program writes to the AY sound chip, which a 48K does not have.",
    "needs_128k": "This program pages memory, so it needs a 128K Spectrum. It may fail here.",
    "tape_ended": "LOAD is waiting, but the tape has ended. Escape stops it.",
    # When the program has stopped
    "ending_finished": "The program has finished.",
    "ending_stopped": "The program has stopped.",
    "ending_interrupted": "The program was interrupted. You can continue from where it was.",
    "ending_error": "The program stopped with an error in line {line}.",
    "ending_command_error": "That command stopped with an error.",
    "ending_continue": "Continue",
    "play_again": "Play again",
    # Files and links
    "file_unreadable": "{name} could not be read: {cause}",
    "extra_missing": "{file} could not be fetched. Check the connection, and try again.",
    "not_downloaded": "Nothing was downloaded, since {cause}.",
    "address_refused": "{address}: the address must be http or https, with no name or password",
    "link_damaged": (
        "This link is cut off or damaged, so its listing is lost. Ask for the whole link."
    ),
    "link_too_new": "This link was made by a later version of Run it here.",
    "link_too_large": "This link's listing is larger than the limit, {limit} bytes.",
    # Starting, and failing to
    "starting": "Starting…",
    "python_coming": "Waiting for the rest of the player…",
    "python_failed": "The program plays on, and Reset starts it again.",
    "retry": "Retry",
    "dismiss": "Dismiss",
    "open_and_mend": "Open it and mend it",
    "open_in_new_tab": "Open in a new tab",
    "needs_scripts": "This needs JavaScript, which is switched off.",
    "script_late": "The player's script has not arrived yet. If it does not, reload the page.",
    "needs_server": "This page was opened as a file, so it cannot run. Open it on the web.",
    "opened_as_file": (
        "Browsers do not let a page that was opened as a file run Python. "
        "Put the site on a web server, or use `runhere serve`."
    ),
    "browser_too_old": (
        "This browser is too old to run the program. Open the page in a current Chrome, Edge, "
        "Firefox or Safari."
    ),
    "browser_lacks": "It lacks WebAssembly, workers or decompression streams.",
    "worker_failed": (
        "worker.js could not be started. It may be missing, or blocked by the page's "
        "security policy; in a sandbox, its host must send `Access-Control-Allow-Origin: *`."
    ),
    "stalled": (
        "This is slow: nothing has happened for {seconds} seconds. It may still finish, "
        "so you can wait, or press Retry."
    ),
    "page_outdated": "The course has changed since this page was fetched. Reloading mends that.",
    "reload_page": "Reload the page",
    "crashed": "Something went wrong inside the player. Press Retry to start it again.",
    "not_arrived": (
        "Part of the player did not arrive. Check your connection and press Retry. If that does "
        "not help, tell the course's author."
    ),
    "lesson_not_loaded": (
        "This lesson's program could not be loaded. Press Retry and, if that does not help, tell "
        "the course's author."
    ),
    "for_the_author": "Details, for the course's author",
    # The <run-here> element
    "close_screen": "Close",
    "snippet_has_draft": "You have changed this program.",
    "no_block": "There is no code block before this <run-here> element, or inside it.",
    "needs_cors": (
        "The player could not be fetched from {host}. Check your connection. If that is not the "
        "cause, that host must send `Access-Control-Allow-Origin: *`."
    ),
    "fetch_forbidden": (
        "{host} does not let other sites read it (CORS). Download it, and open the file."
    ),
    "fetch_unreachable": "{host} could not be reached.",
    "fetch_abandoned": "another file was opened",
    "listing_of_src": "Press Run it here to open {name}.",
    "lesson_not_fetched": "No lesson could be fetched from {address}.",
    "lesson_of_other_version": (
        "The lesson at {address} was built by another version of Run it here. Build both again, "
        "or use that site's runhere.js."
    ),
    # Copying
    "copied": "Copied.",
    "not_copied": "The browser did not allow copying.",
}
