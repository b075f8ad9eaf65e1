// Stands in for Windows' xinput1_4.dll: a gamepad is plugged into the third slot late, and then pulled out.
#include <windows.h>
#include <xinput.h>

__declspec(dllexport) DWORD WINAPI XInputGetState(DWORD slot, XINPUT_STATE *state) {
    static int calls;
    if (slot != 2) return ERROR_DEVICE_NOT_CONNECTED;
    switch (calls++) {
    case 1:
        state->Gamepad = (XINPUT_GAMEPAD){
            .wButtons = XINPUT_GAMEPAD_A | XINPUT_GAMEPAD_BACK | XINPUT_GAMEPAD_DPAD_DOWN, .sThumbLX = 9000};
        return ERROR_SUCCESS;
    case 2:
        state->Gamepad = (XINPUT_GAMEPAD){.sThumbLX = -32768, .sThumbLY = 20000, .bRightTrigger = 200};
        return ERROR_SUCCESS;
    default:
        return ERROR_DEVICE_NOT_CONNECTED;
    }
}
