"""Where a built site goes: a folder, the preview server, or a SCORM package."""
