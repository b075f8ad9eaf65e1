// A C++ program that has names of its own which the library also uses inside.
#include <pocketblit.h>

extern "C" {
int pocketblit_fill_rows = 1, pocketblit_plain_ink = 2, rust_eh_personality = 3, rust_begin_unwind = 4;
}

int main() {
    uint8_t pixels[4][16] = {};
    pb_surface surface = {pixels, 16, 4, 16};
    pb_canvas canvas;
    pb_canvas_wrap(&surface, &canvas);
    pb_draw_fill(&canvas, nullptr, 10);
    return pixels[3][15] != pocketblit_fill_rows + pocketblit_plain_ink + rust_eh_personality + rust_begin_unwind;
}
