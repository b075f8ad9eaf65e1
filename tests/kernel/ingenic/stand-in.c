// SPDX-License-Identifier: MIT
// Stands in for the JZ4725B's LCD controller and the RG99's panel, under Linux's unchanged driver.
// A timer reads the registers and the descriptors as the controller would, and records each refresh.

#include <drm/drm_connector.h>
#include <drm/drm_modes.h>
#include <drm/drm_panel.h>
#include <linux/hrtimer.h>
#include <linux/io.h>
#include <linux/irq.h>
#include <linux/irqdomain.h>
#include <linux/media-bus-format.h>
#include <linux/mod_devicetable.h>
#include <linux/platform_device.h>

#include "ingenic-drm.h"

// As in board.dtsi. The record follows the registers, and tests/platform/kernel/ingenic/lcd.rs reads it.
#define REGISTERS 0x1000000
#define RECORD (REGISTERS + 0x1000)
#define KEPT_REFRESHES 1024
// 400x600 dots of three clocks each, at 40 MHz.
#define REFRESH_NS 18000000
#define PLANES (JZ_LCD_OSDC_F0EN | JZ_LCD_OSDC_F1EN)

struct descriptor {
	u32 next, address, id, command;
};

// One refresh of the plane f0.
struct refresh {
	u32 buffer, first_index, first_color, is_torn;
};

struct record {
	// What the controller took from its registers when it last started.
	u32 planes, first_descriptor;
	// The refreshes during which the registers asked for other planes.
	u32 stale_refreshes;
	u32 count;
	struct refresh refreshes[KEPT_REFRESHES];
};

#define PHYSICAL(type, address) ((volatile type *)CKSEG1ADDR(address))
#define REGISTER(name) (*PHYSICAL(u32, REGISTERS + JZ_REG_LCD_##name))
#define record PHYSICAL(struct record, RECORD)

static struct hrtimer timer;
static struct irq_domain *interrupts;
static struct drm_panel panel;
static bool is_running;
static u32 next_descriptor;
// The frame that is being sent to the panel.
static struct descriptor frame;
static u32 frame_sum, first_color;

// Of a sample of the frame's words, which is enough to see that a game drew in it.
static u32 sum(void)
{
	u32 words = frame.command & 0xffffff, total = 0, index;

	for (index = 0; index < words; index += 61)
		total = total * 31 + PHYSICAL(u32, frame.address)[index];
	return total;
}

static void start_frame(void)
{
	u32 palette = 0;

	frame = *PHYSICAL(struct descriptor, next_descriptor);
	if (frame.command & JZ_LCD_CMD_ENABLE_PAL) {
		palette = frame.address;
		frame = *PHYSICAL(struct descriptor, frame.next);
	}
	next_descriptor = frame.next;
	first_color = palette ? PHYSICAL(u16, palette)[*PHYSICAL(u8, frame.address)] : 0;
	frame_sum = sum();
}

static void end_frame(void)
{
	if (record->planes & JZ_LCD_OSDC_F0EN)
		record->refreshes[record->count++ % KEPT_REFRESHES] = (struct refresh){
			frame.address, *PHYSICAL(u8, frame.address), first_color, sum() != frame_sum
		};
	if (frame.command & JZ_LCD_CMD_EOF_IRQ)
		REGISTER(STATE) |= JZ_LCD_STATE_EOF_IRQ;
}

static enum hrtimer_restart refresh(struct hrtimer *timer)
{
	hrtimer_forward_now(timer, REFRESH_NS);
	// With no plane there is no DMA, and so no end of a frame.
	if (is_running && record->planes)
		end_frame();
	if (REGISTER(CTRL) & JZ_LCD_CTRL_DISABLE) {
		is_running = false;
		REGISTER(STATE) |= JZ_LCD_STATE_DISABLED;
	} else if (!is_running && REGISTER(CTRL) & JZ_LCD_CTRL_ENABLE) {
		is_running = true;
		record->planes = REGISTER(OSDC) & PLANES;
		next_descriptor = record->planes & JZ_LCD_OSDC_F0EN ? REGISTER(DA0) : REGISTER(DA1);
		record->first_descriptor = next_descriptor;
	}
	if (is_running) {
		record->stale_refreshes += record->planes != (REGISTER(OSDC) & PLANES);
		if (record->planes)
			start_frame();
	}
	if (REGISTER(STATE) & JZ_LCD_STATE_EOF_IRQ && REGISTER(CTRL) & JZ_LCD_CTRL_EOF_IRQ)
		generic_handle_domain_irq(interrupts, 0);
	else
		REGISTER(STATE) &= ~JZ_LCD_STATE_EOF_IRQ;
	return HRTIMER_RESTART;
}

static int get_modes(struct drm_panel *panel, struct drm_connector *connector)
{
	// The panel's own, which says 60 Hz.
	static const struct drm_display_mode mode = {
		DRM_MODE("320x480", DRM_MODE_TYPE_DRIVER | DRM_MODE_TYPE_PREFERRED, 14400,
			 320, 330, 367, 400, 0, 480, 564, 584, 600, 0, 0)
	};
	static const u32 bus = MEDIA_BUS_FMT_RGB888_3X8_DELTA;

	drm_mode_probed_add(connector, drm_mode_duplicate(connector->dev, &mode));
	drm_display_info_set_bus_formats(&connector->display_info, &bus, 1);
	return 1;
}

static int map_interrupt(struct irq_domain *domain, unsigned int number, irq_hw_number_t line)
{
	irq_set_chip_and_handler(number, &dummy_irq_chip, handle_simple_irq);
	return 0;
}

static int probe(struct platform_device *device)
{
	static const struct irq_domain_ops domain = { .map = map_interrupt, .xlate = irq_domain_xlate_onecell };
	static const struct drm_panel_funcs functions = { .get_modes = get_modes };

	interrupts = irq_domain_add_linear(device->dev.of_node, 1, &domain, NULL);
	drm_panel_init(&panel, &device->dev, &functions, DRM_MODE_CONNECTOR_DPI);
	drm_panel_add(&panel);
	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
	timer.function = refresh;
	hrtimer_start(&timer, REFRESH_NS, HRTIMER_MODE_REL_HARD);
	return 0;
}

static const struct of_device_id matches[] = { { .compatible = "pocketblit,lcd-stand-in" }, {} };
static struct platform_driver stand_in = {
	.probe = probe,
	.driver = { .name = "lcd-stand-in", .of_match_table = matches },
};
builtin_platform_driver(stand_in);
