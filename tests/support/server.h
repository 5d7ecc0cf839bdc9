/* A private X server of 1366 by 768 pixels, which the programs that a test starts then use. These
 * are a group's set-up and tear-down for cmocka. */
#pragma once

int test_server_start(void **server);
int test_server_stop(void **server);
