/* The big screen's lists of people. */
#include "client/screens/court/cup_text.h"
#include "client/screens/match/big_parts.h"

enum { LEADERS = 3 };

static const Micros PAGE_SHOWN_US = 7 * SECOND;

/* The rows to show now. */
typedef struct Page {
    int first, end;
} Page;

/* Each page has its turn, and a row of dots at the foot of the box says which this is. */
static Page turn_page(Ui *ui, Box box, int count, int per_page) {
    if (count <= per_page || per_page < 1) {
        return (Page){0, SDL_min(count, SDL_max(per_page, 0))};
    }
    const int pages = (count + per_page - 1) / per_page;
    const int page = (int)(ui->now / PAGE_SHOWN_US % pages);
    const float pitch = fminf(big_unit(ui), box.w / (float)pages);
    for (int i = 0; i < pages; i++) {
        const SDL_FPoint at = {box_centre(box).x + pitch * ((float)i - (float)(pages - 1) / 2),
                               box.y + box.h - pitch / 2};
        draw_disc(ui->canvas, at, pitch / 4, i == page ? INK : LINE);
    }
    return (Page){page * per_page, SDL_min(count, (page + 1) * per_page)};
}

static void name_cell(Ui *ui, Role role, const char *id, Box box, Text name, Color color) {
    const Label label =
        label_line(ui, (TextStyle){1.3F * big_unit(ui), .color = color}, name, box.w);
    ui_label(ui, role, id, &label, box);
}

/* The latest to arrive come first, so that each newcomer finds their own name at once. */
static int later_first(const void *one, const void *other) {
    const RoomPerson *first = *(const RoomPerson *const *)one;
    const RoomPerson *second = *(const RoomPerson *const *)other;
    return (first->id < second->id) - (first->id > second->id);
}

/* Returns how many of the room's people are connected. */
static int list_people(const RoomView *room, const RoomPerson **people,
                       int (*compare)(const void *, const void *)) {
    int count = 0;
    for (int i = 0; i < room->people_count; i++) {
        if (!room->people[i].disconnected) {
            people[count++] = &room->people[i];
        }
    }
    SDL_qsort(people, (size_t)count, sizeof(const RoomPerson *), compare);
    return count;
}

void big_arrivals(Ui *ui, Box box, const RoomView *room) {
    const float unit = big_unit(ui);
    const RoomPerson *people[PEOPLE_LISTED];
    const int count = list_people(room, people, later_first);
    big_text(ui, ROLE_STATUS, "arrived", box_cut_top(&box, 3 * unit), 1.6F, ALIGN_LEFT,
             (Notice){MINT, count == 0 ? tr(ui->language, "Nobody is here yet")
                                       : tr_plural(ui->language, count, "%d player is here",
                                                   "%d players are here", count)});
    const int across = SDL_max(1, (int)(box.w / (13 * unit)));
    const SDL_FPoint pitch = {(box.w + unit / 2) / (float)across, 2.6F * unit};
    const Page page = turn_page(ui, box, count, across * (int)((box.h - unit) / pitch.y));
    for (int i = page.first; i < page.end; i++) {
        const int row = (i - page.first) / across;
        const Box plate = {box.x + pitch.x * (float)((i - page.first) % across),
                           box.y + pitch.y * (float)row, pitch.x - unit / 2, pitch.y - unit / 2};
        draw_panel(ui->canvas, plate, CORNER, 0, i == 0 ? RAISED : PANEL);
        name_cell(ui, ROLE_TEXT, verbatim("person.%u", (unsigned)people[i]->id).chars,
                  box_inset(plate, 0.7F * unit, 0), verbatim("%s", people[i]->name.text),
                  people[i]->away ? MUTED : INK);
    }
}

typedef struct Entry {
    Text name, score;
    bool on_court, absent;
} Entry;

static void standings_line(Ui *ui, Box box, int place, const Entry *line) {
    const float unit = big_unit(ui);
    ui_begin_node(ui, ROLE_ROW, verbatim("place.%d", place).chars, box, line->name.chars)->number =
        place;
    if (line->on_court) {
        draw_panel(ui->canvas, box_inset(box, 0, 1), CORNER, 0, RAISED);
    }
    box = box_inset(box, unit / 2, 0);
    const Color color = line->absent ? MUTED : INK;
    big_text(ui, ROLE_CELL, "place", box_cut_left(&box, 2.1F * unit), 1.1F, ALIGN_RIGHT,
             (Notice){place <= 3 ? GOLD : MUTED, verbatim("%d", place)});
    const Box score = box_cut_right(&box, 4 * unit);
    name_cell(ui, ROLE_CELL, "name", box, line->name, color);
    big_text(ui, ROLE_CELL, "wins", score, 1.3F, ALIGN_RIGHT, (Notice){color, line->score});
    ui_end_node(ui);
}

static int most_wins_first(const void *one, const void *other) {
    const RoomPerson *first = *(const RoomPerson *const *)one;
    const RoomPerson *second = *(const RoomPerson *const *)other;
    return first->wins != second->wins ? second->wins - first->wins : -later_first(one, other);
}

static Entry cup_entry(const Language *language, const CupRow *standing, uint32_t court) {
    return (Entry){cup_name_text(language, standing),
                   cup_row_has_played(standing) ? cup_score_text(standing) : verbatim("–"),
                   standing->court != 0 && standing->court == court,
                   standing->status == ENTRANT_AWAY || standing->status == ENTRANT_OUT};
}

static Entry room_entry(const Language *language, const RoomPerson *person) {
    const Text name = person->bot ? tr(language, "%s (bot)", person->name.text)
                                  : verbatim("%s", person->name.text);
    return (Entry){name, verbatim("%d", person->wins), person->place < PLACE_QUEUE, person->away};
}

void big_standings(Ui *ui, Box box, const RoomView *room) {
    const Language *language = ui->language;
    const float unit = big_unit(ui);
    const bool in_cup = room->cup.stage != CUP_NONE;
    const RoomPerson *people[PEOPLE_LISTED];
    const int count = in_cup ? room->cup.count : list_people(room, people, most_wins_first);
    const Text title = in_cup ? tr(language, "Wins less losses") : tr(language, "Matches won");
    draw_panel(ui->canvas, box, 14, 0, PANEL);
    ui_begin_node(ui, ROLE_TABLE, "standings", box, title.chars)->number = count;
    box = box_inset(box, unit / 3, unit / 3);
    big_text(ui, ROLE_CAPTION, "", box_inset(box_cut_top(&box, 1.8F * unit), unit / 2, 0), 1,
             ALIGN_RIGHT, (Notice){MUTED, title});
    const float pitch = 1.9F * unit;
    const int fitting = (int)(box.h / pitch);
    const int rows = count <= fitting ? count : (int)((box.h - unit) / pitch);
    /* The leaders stay put while the others take turns, if there are rows enough. */
    const int leaders = rows >= 3 * LEADERS ? LEADERS : 0;
    const Page page = turn_page(ui, box, count - leaders, rows - leaders);
    for (int row = 0; row < leaders + page.end - page.first; row++) {
        const int i = row < leaders ? row : row + page.first;
        const Entry entry = in_cup ? cup_entry(language, &room->cup.standings[i], room->court)
                                   : room_entry(language, people[i]);
        standings_line(ui, box_cut_top(&box, pitch), i + 1, &entry);
    }
    ui_end_node(ui);
}
