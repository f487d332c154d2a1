"""The server of the players' phones. It has no Qt and no rule, and never touches the campaign."""
