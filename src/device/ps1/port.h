/* The console's pad and card devices. */
#pragma once

/* After system_init. Polling starts here and never stops. */
void port_init(void);
