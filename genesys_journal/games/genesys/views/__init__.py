"""What GeneSys hands to the sheets, the replay, the recap, the audit and the prompt. It only reads."""
