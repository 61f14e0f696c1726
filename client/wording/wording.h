/* The words for each kind that the layers below the screens return. Each is a whole message of the
 * catalogue. Standard error and pong-bot ask for it in ENGLISH. */
#pragma once

#include "client/language/language.h"
#include "client/online/hosting.h"
#include "client/storage/file_problem.h"
#include "client/storage/player_url.h"
#include "shared/protocol/people.h"

/* A few words for a heading. */
Text failure_title(const Language *language, const Failure *failure);
/* The cause, and what to do about it. */
Text failure_text(const Language *language, const Failure *failure);
Text file_problem_text(const Language *language, const FileProblem *problem);
Text invite_fault_text(const Language *language, InviteFault fault);
Text player_url_fault_text(const Language *language, PlayerUrlFault fault);

/* Why browsers cannot join a hosted game. Empty if they can. */
Text web_fault_text(const Language *language, const Invitation *invite);
/* What became of the tunnel. For TUNNEL_OFF, what opening one would do. */
Text tunnel_text(const Language *language, TunnelState state);
/* For when connection_on_fallback turns true. */
Text fallback_text(const Language *language);

/* A few words in place of a replay's row, for a ReplayRow.fault other than FILE_FINE. */
Text replay_fault_label(const Language *language, FileFault fault);

Text phrase_words(const Language *language, Phrase phrase);
Text ball_speed_label(const Language *language, BallSpeed speed);
Text paddle_size_label(const Language *language, PaddleSize size);
